"""The frame around every page: navigation, the toolbar, and the way to the browser tab."""
