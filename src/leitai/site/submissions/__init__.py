"""Uploads: taking them in, having them judged, showing their results, and correcting those."""
