"""One folder for each panel: its view, template, styles and widget. See `registry`."""
