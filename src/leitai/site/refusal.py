"""The exception by which a rule turns a request down. Forms, the API and commands all show its text."""

from http import HTTPStatus

from leitai.errors import LeitaiError


class RefusalError(LeitaiError):
    def __init__(self, reason: object, status: int = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(str(reason))
        self.status = status
