"""What runs on Pyodide, in static/worker.js. It takes JSON, and gives JSON or bytes."""
