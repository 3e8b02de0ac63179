"""Colours, light and dark, for widgets and for the tree."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import QByteArray
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer

from mootmap import resources
from mootmap.core.discussion import Standing
from mootmap.core.graph import Relation


@dataclass(frozen=True)
class Theme:
    canvas: str
    panel: str
    card: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    selection: str
    topic: str
    on_topic: str
    in_favour: str
    against: str
    supports: str
    attacks: str
    gold: str
    warning: str
    highlight: str

    def of_standing(self, standing: Standing | None) -> str:
        """None is the topic's."""
        colours = {Standing.FOR: self.in_favour, Standing.AGAINST: self.against, None: self.topic}
        return colours.get(standing, self.muted)

    def of_relation(self, relation: Relation | None) -> str:
        colours = {Relation.SUPPORTS: self.supports, Relation.ATTACKS: self.attacks}
        return colours.get(relation or Relation.NONE, self.muted)

    def palette(self) -> QPalette:
        palette, role = QPalette(QColor(self.panel), QColor(self.panel)), QPalette.ColorRole
        colours = {
            self.text: (
                role.WindowText,
                role.Text,
                role.ButtonText,
                role.ToolTipText,
                role.HighlightedText,
            ),
            self.muted: (role.PlaceholderText,),
            self.selection: (role.Highlight,),
            self.accent: (role.Accent, role.Link),
        }
        for colour, roles in colours.items():
            for each in roles:
                palette.setColor(each, QColor(colour))
        for each in (role.Base, role.ToolTipBase):
            palette.setColor(each, QColor(self.card))
        for each in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, translucent(self.muted, 0.6))
        return palette

    def style_sheet(self) -> str:
        sheet = Template((resources.FOLDER / "style.qss").read_text())
        return sheet.substitute(asdict(self), icons=resources.ICONS.as_posix())

    def icon(self, name: str) -> QIcon:
        drawing = (resources.ICONS / f"{name}.svg").read_text().replace("currentColor", self.text)
        icon = QIcon()
        for mode, opacity in ((QIcon.Mode.Normal, 1.0), (QIcon.Mode.Disabled, 0.3)):
            pixmap = QPixmap(72, 72)
            pixmap.fill(QColor(0, 0, 0, 0))
            with QPainter(pixmap) as painter:
                painter.setOpacity(opacity)
                QSvgRenderer(QByteArray(drawing.encode())).render(painter)
            icon.addPixmap(pixmap, mode)
        return icon


def use_preferred_font() -> None:
    """Inter where it is installed, else the system's own."""
    chosen = QGuiApplication.font()
    chosen.setFamilies(["Inter", *chosen.families(), "sans-serif"])
    QGuiApplication.setFont(chosen)


def translucent(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


LIGHT = Theme(
    canvas="#f3f5f8",
    panel="#ffffff",
    card="#ffffff",
    border="#d8dde6",
    text="#1b2330",
    muted="#667085",
    accent="#3b4cca",
    on_accent="#ffffff",
    selection="#e2e7fd",
    topic="#232c44",
    on_topic="#ffffff",
    in_favour="#1769c2",
    against="#b85608",
    supports="#15876b",
    attacks="#cc3350",
    gold="#8a3fc7",
    warning="#fdeceb",
    highlight="#fdf0bd",
)
DARK = Theme(
    canvas="#11151c",
    panel="#191e27",
    card="#212733",
    border="#343c4c",
    text="#e6eaf2",
    muted="#98a2b5",
    accent="#8f9fff",
    on_accent="#11151c",
    selection="#2e3760",
    topic="#dfe4f2",
    on_topic="#161b26",
    in_favour="#6db2f7",
    against="#f5a458",
    supports="#45c7a4",
    attacks="#f7728b",
    gold="#cc9af7",
    warning="#47262b",
    highlight="#54491c",
)
