"""The product as an app in a browser: the same Python and the same page, under Pyodide."""
