"""Reports: the blocks that they are made of, and their renderers. Nothing here knows a tool."""
