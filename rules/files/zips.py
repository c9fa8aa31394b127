"""Opening a zip file without trusting it."""

import io
import zipfile
import zlib

from rules.core import Refusal, limits

MOST_MEMBERS = 500

# The other methods unpack all that they are given, however little is asked for.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    OverflowError,
)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unzip(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if len(members) > MOST_MEMBERS:
                raise Refusal(f"That zip has {len(members)} parts; the limit is {MOST_MEMBERS}.")
            if sum(member.file_size for member in members) > limits.FILE_UNPACKED:
                most = limits.FILE_UNPACKED // limits.MIB
                raise Refusal(f"That file is too large: the limit is {most} MiB unpacked.")
            if any(member.compress_type not in _METHODS for member in members):
                raise Refusal("That zip is packed in an unusual way. Send the file inside it.")
            # Asking for the stated size stops a member that lies about it.
            return {each.filename: archive.open(each).read(each.file_size) for each in members}
    except _DAMAGE:
        raise Refusal("That file is damaged or has a password. Save it again.") from None
