"""Writing XLSX. XlsxWriter takes five times as long, which is 8 seconds for a list of 30,000 firms."""

from geocordon.gis.tables.xlsx.package import write_xlsx
from geocordon.gis.tables.xlsx.styles import Style
from geocordon.gis.tables.xlsx.worksheet import Block, Picture, Rows, Worksheet, plain_table, text_width

__all__ = ["Block", "Picture", "Rows", "Style", "Worksheet", "plain_table", "text_width", "write_xlsx"]
