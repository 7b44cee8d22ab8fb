from abc import ABC, abstractmethod


class Gateway(ABC):
    @abstractmethod
    def charge(self, order_id: str, cents: int) -> str:
        """Takes the money and returns a receipt number."""


class CardGateway(Gateway):
    def __init__(self) -> None:
        self.receipts: dict[str, str] = {}

    def charge(self, order_id: str, cents: int) -> str:
        if order_id not in self.receipts:
            self.receipts[order_id] = f"card-{order_id}-{cents}"
        return self.receipts[order_id]
