"""The real server, timed through real sockets and a real browser. docs/performance.md has the method."""
