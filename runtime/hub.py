"""Find a Hugging Face model on disk, downloading it once."""

import logging
import os
import re
from fnmatch import fnmatch
from pathlib import Path

from ..errors import UnavailableError
from ..files.ledger import note_folders
from .devices import has_gpu, on_gpu
from .progress import shown

_log = logging.getLogger(__name__)
_SMALL_FILES = ("*.json", "*.model", "*.spm", "vocab.txt", "merges.txt")
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
_NEEDED = {"config.json": ("config.json",), "the weights": _WEIGHTS}
_NEEDED |= {"the tokenizer's files": ("tokenizer.json", "*.model", "*.spm", "vocab.*")}


def _lacking(folder: Path) -> str | None:
    """What a model's folder lacks. Without its files, transformers makes up a tokenizer that knows no word."""
    for what, patterns in _NEEDED.items():
        if not any(path.is_file() for pattern in patterns for path in folder.glob(pattern)):
            return what
    for weights in (path.name for pattern in _WEIGHTS for path in folder.glob(pattern)):
        if shard := re.fullmatch(r"(.+)-(\d+)-of-(\d+)(\.\w+)", weights):
            stem, number, count, ending = shard.groups()
            names = [f"{stem}-{n + 1:0{len(number)}}-of-{count}{ending}" for n in range(int(count))]
            if absent := [name for name in (*names, f"{stem}{ending}.index.json") if not (folder / name).is_file()]:
                return absent[0]
    return None


def _cached(name: str, revision: str | None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(name, "config.json", revision=revision)
    return Path(config).parent if isinstance(config, str) and not _lacking(Path(config).parent) else None


def _download(name: str, revision: str | None) -> Path:
    from huggingface_hub import HfApi, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.utils.tqdm import disable_progress_bars

    listed = HfApi().model_info(name, revision=revision, timeout=30).siblings or []
    files = [file.rfilename for file in listed if "/" not in file.rfilename]
    small = [file for file in files if any(fnmatch(file, pattern) for pattern in _SMALL_FILES)]
    weights = next(filter(None, ([file for file in files if fnmatch(file, pattern)] for pattern in _WEIGHTS)), [])
    size = sum(get_hf_file_metadata(hf_hub_url(name, file, revision=revision)).size or 0 for file in small + weights)
    _log.warning("Downloading the model %s (%s MB). This happens once.", name, f"{size / 1e6:,.0f}")
    if not shown.get():
        disable_progress_bars()
    # The weights come last, so that their presence shows that the download ended.
    return Path([hf_hub_download(name, file, revision=revision) for file in small + weights][-1]).parent


def model_folder(name: str, revision: str | None, remedy: str) -> Path:
    """The folder `name`, or that of the hub's model `name` or `name@revision`. `remedy` ends a message of failure."""
    folder, (repository, _, named) = Path(os.path.expanduser(name)), name.partition("@")
    if not folder.is_dir() and (folder.is_absolute() or name.startswith(".")):
        raise UnavailableError(f"The model {name} cannot be had (there is no such folder). {remedy}")
    try:
        folder = (
            folder
            if folder.is_dir()
            else _cached(repository, named or revision) or _download(repository, named or revision)
        )
    except Exception as error:  # the hub's client raises many kinds, which differ between its versions
        cause = (str(error).strip().splitlines() or [type(error).__name__])[0][:160].rstrip(".")
        raise UnavailableError(f"The model {name} cannot be had ({cause}). {remedy}") from error
    if what := _lacking(folder):
        raise UnavailableError(f"The model in {folder} lacks {what}. Copy all its files there.")
    note_folders([folder])
    return folder


def load_pretrained(kind: str, folder: Path, remedy: str) -> tuple:
    """The tokenizer, and the model as transformers' class `kind`, on a GPU if there is one."""
    os.environ.setdefault("TRANSFORMERS_NO_ADVISORY_WARNINGS", "1")
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        model, loaded = getattr(transformers, kind).from_pretrained(folder, output_loading_info=True)
    except Exception as error:  # as above
        raise UnavailableError(f"{folder} cannot be loaded ({str(error).splitlines()[0][:160]}). {remedy}") from error
    if absent := sorted(loaded["missing_keys"]):  # they would be random
        raise UnavailableError(f"The model in {folder} lacks the weights {absent[0]}. {remedy}")
    model = model.float().eval()
    return tokenizer, (has_gpu() and on_gpu(lambda: model.to("cuda"))) or model.to("cpu")
