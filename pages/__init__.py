"""One file a page. Only this package imports Streamlit."""
