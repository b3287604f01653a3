"""Ways to choose among candidate heads. None of them touches a file or the network itself."""
