"""One package for each tool: its analysis, command, report and private helpers."""
