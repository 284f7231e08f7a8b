"""What the `quest` commands do: check, build, export and preview question files."""
