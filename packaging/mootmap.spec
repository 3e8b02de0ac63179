# PyInstaller's recipe, which build.py runs. The branches for macOS and Windows are untested.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules, copy_metadata
from PySide6.QtGui import QImageReader
from PySide6.QtCore import QSize

import mootmap
from mootmap import resources

icon = None
if sys.platform != "linux":  # PyInstaller converts it to .ico or .icns.
    reader, icon = QImageReader(str(resources.ICONS / "mootmap.svg")), str(Path(workpath, "icon.png"))
    reader.setScaledSize(QSize(1024, 1024))
    reader.read().save(icon)

analysis = Analysis(
    ["launcher.py"],
    binaries=collect_dynamic_libs("llama_cpp", search_patterns=["*.so*", "*.dylib", "*.dll"]),
    datas=[
        *(file for name in ("mootmap", "chardet", "docx") for file in collect_data_files(name)),
        *copy_metadata("mootmap", recursive=True),  # With every library's licence.
    ],
    # Commands, writers and jobs are imported by name.
    hiddenimports=[*collect_submodules("mootmap.app"), *collect_submodules("mootmap.core"), *collect_submodules("chardet")],
    module_collection_mode={"docx": "py"},  # It finds its templates through its own folders.
    excludes=["mootmap.training", "tkinter", "torch", "readline"],
)
code = PYZ(analysis.pure)
programs = [
    EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in [("mootmap-app", False)] * (sys.platform != "linux") + [("mootmap", True)]
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="mootmap")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Mootmap.app",
        icon=icon,
        version=mootmap.__version__,
        info_plist={
            "CFBundleExecutable": "mootmap-app",
            "LSBackgroundOnly": False,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Mootmap project",
                    "CFBundleTypeExtensions": ["mootmap"],
                    "CFBundleTypeRole": "Editor",
                }
            ],
        },
    )
