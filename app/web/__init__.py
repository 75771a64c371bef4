"""What every page needs: security, errors, translation and the wire format."""
