"""The exporter: pages whose controls work without a server, alone or as a static site."""
