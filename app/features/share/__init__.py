"""The dialog with the page's link and its QR code."""
