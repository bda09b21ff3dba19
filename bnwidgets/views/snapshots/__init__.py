"""What a widget shows, as pictures and plain HTML that need no kernel, script or trust."""
