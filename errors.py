"""Problems that a user can mend. The command line prints them and exits with status 2."""


class ClteError(Exception):
    """Base class. The message names the cause and the remedy."""


class InputError(ClteError, ValueError):
    """A text, file or argument cannot be used as it is."""


class LanguageError(InputError):
    """A language is not supported, or could not be detected."""


class NotFoundError(ClteError, LookupError):
    """A named index, lexicon or model does not exist."""


class StorageError(ClteError):
    """A stored index, lexicon or model is locked, damaged or of an unknown format."""


class UnavailableError(ClteError):
    """A download, an optional package or the Java runtime cannot be had."""
