"""Players that are programs. They see views, like everyone else."""
