"""A problem folder and a submission go in, and a Result comes out."""
