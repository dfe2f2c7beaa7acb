version: v2
lint:
  use:
    - STANDARD
  except:
    # Both service versions share one pair of messages.
    - RPC_REQUEST_RESPONSE_UNIQUE
