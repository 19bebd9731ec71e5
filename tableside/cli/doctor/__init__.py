"""`tableside doctor`: check an installation, and say what to do about each failure."""

import sys
from urllib.parse import urlsplit

from rules.refusal import Refusal
from tableside.cli.address import public_address, served_address
from tableside.cli.doctor.finding import Finding
from tableside.cli.start import start_django


def doctor(url: str | None) -> None:
    if url and urlsplit(url).scheme not in ("http", "https"):
        raise Refusal("--url must be an address such as https://play.example.org.")
    start_django()
    from tableside.cli.doctor import inside, outside

    address = (url or served_address()).rstrip("/")
    findings = [
        _report("Data folder", inside.check_folder()),
        _report("Database", inside.check_database()),
        _report("Backups", inside.check_backups()),
        _report("Mail", inside.check_mail()),
        reached := _report("Address", outside.check_address(address)),
    ]
    if not reached.remedy:
        findings.append(_report("Live updates", outside.check_stream(address)))
        if url and (public := public_address()):
            findings.append(_report("Links", outside.check_links(address, public)))
    if any(finding.remedy for finding in findings):
        sys.exit(1)


def _report(subject: str, finding: Finding) -> Finding:
    print(f"{'FAIL' if finding.remedy else 'ok':6}{subject}: {finding.seen}", flush=True)
    if finding.remedy:
        print(f"{'':6}{finding.remedy}", flush=True)
    return finding
