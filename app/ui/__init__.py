"""The Dash components that pages share, and the charts' theme."""
