"""The version of the library and its Galaxy tools, and the versions of the formats that users store."""

VERSION = "0.2.0"

# Raise one only together with a migration in its reader, and keep a file of every version in test-data/stored.
AUC_TABLE_FORMAT = 1
PROFILE_FORMAT = 1
