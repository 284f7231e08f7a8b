"""Running a machine frame by frame, for any host."""
