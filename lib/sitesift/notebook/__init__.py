"""What suits the API to notebooks: inputs in the forms that users have, help in docstrings, and views of results."""
