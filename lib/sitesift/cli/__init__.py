"""The command line: the parser, the list of tools and the error boundary."""
