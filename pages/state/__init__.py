"""What a visitor has chosen and made, and what follows from it. None of it knows Streamlit."""
