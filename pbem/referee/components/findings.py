"""What reading an owner's files found."""

from msgspec import Struct

MAX_ERRORS = 100


class Finding(Struct, frozen=True):
    file: str
    row: int | None  # as a spreadsheet numbers it
    column: str
    cause: str

    def __str__(self) -> str:
        place = (self.file, self.row and f"row {self.row}", self.column and f"column {self.column}")
        return f"{', '.join(str(part) for part in place if part)}: {self.cause}"


class Findings(Struct):
    errors: list[Finding] = []
    warnings: list[Finding] = []
    changes: list[Finding] = []

    @property
    def full(self) -> bool:
        """Reading stops here."""
        return len(self.errors) >= MAX_ERRORS


class Margin(Struct):
    """Where the findings on one file are written."""

    file: str
    findings: Findings

    def error(self, row: int | None, column: str, cause: str) -> None:
        if not self.findings.full:
            self.findings.errors.append(Finding(self.file, row, column, cause))

    def warn(self, row: int | None, column: str, cause: str) -> None:
        self.findings.warnings.append(Finding(self.file, row, column, cause))

    def change(self, row: int, column: str, what: str) -> None:
        self.findings.changes.append(Finding(self.file, row, column, what))
