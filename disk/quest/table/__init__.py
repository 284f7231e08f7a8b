"""What each column means. CSV, workbooks and JSON all arrive here as rows."""
