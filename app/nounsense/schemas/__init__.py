"""The shapes of requests and replies, shared by the service, `Interpreter` and `Client`."""
