"""Writing rows as files and folders, with their cards and manifests."""
