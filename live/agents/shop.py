"""The tools of every agent here. Each prints its name, so that a test can see what ran."""


def get_order(id: str) -> str:
    """Fetch one order by its id."""
    print("ran get_order", flush=True)
    return "It is held at customs." if id == "A-1" else "There is no such order."


def refund(id: str) -> str:
    """Refund an order."""
    print("ran refund", flush=True)
    return "Refunded."
