"""Charts, each saved as SVG and PNG. Import a chart only in the command that draws it."""
