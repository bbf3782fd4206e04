"""Files: those that users give, and those that clte stores."""
