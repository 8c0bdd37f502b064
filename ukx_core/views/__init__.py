"""HTML, graphs and Plotly figures of a ranking. Private, and free of Streamlit."""
