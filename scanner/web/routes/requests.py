"""What became of a request whose answer never came."""

from scanner.web.routes.context import Server
from scanner.web.routes.routing import page_router
from scanner.web.store.database import RequestKey, RequestOutcome

router = page_router("/api/requests")


@router.get("/{request_id}")
def show_request(server: Server, request_id: str) -> RequestOutcome:
    working = request_id in server.uploads  # asked first, so that one which ends meanwhile is not missed
    outcome = server.store.outcome(RequestKey(request_id))
    return {"working": working, "read": server.shares_read.get(request_id), "outcome": outcome}


@router.delete("/{request_id}")
def withdraw_request(server: Server, request_id: str) -> RequestOutcome:
    return {"outcome": server.store.withdraw(RequestKey(request_id))}
