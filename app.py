"""Treestep: `streamlit run app.py`."""

from pages.shared.navigation import run_app

run_app()
