"""SSH as a transport: connections, authentication, channels and file transfer."""
