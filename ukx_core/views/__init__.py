"""The HTML, graphs and pictures that show a ranking or a run. None of it needs Streamlit."""
