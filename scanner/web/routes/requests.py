"""What became of a request whose answer never came."""

from fastapi import APIRouter

from scanner.web.routes.context import Server
from scanner.web.store.database import RequestKey, RequestOutcome

router = APIRouter(prefix="/api/requests", include_in_schema=False)


@router.get("/{request_id}")
def show_request(server: Server, request_id: str) -> RequestOutcome:
    working = request_id in server.uploads  # asked first, so that one which ends meanwhile is not missed
    return {"working": working, "outcome": server.store.outcome(RequestKey(request_id))}


@router.delete("/{request_id}")
def withdraw_request(server: Server, request_id: str) -> RequestOutcome:
    return {"outcome": server.store.withdraw(RequestKey(request_id))}
