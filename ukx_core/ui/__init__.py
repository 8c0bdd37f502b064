"""Widgets and state that the pages share. Private, and the only package that imports Streamlit."""
