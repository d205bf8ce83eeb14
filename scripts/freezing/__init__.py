"""What build.spec calls on: trimming, licence texts and the icon."""
