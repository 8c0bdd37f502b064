"""Files as other programs write them."""

import io
import textwrap
import zipfile

import docx
import openpyxl
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def workbook(**sheets):
    book, output = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(output)
    return output.getvalue()


def word_document(heading, paragraph, cell):
    document, output = docx.Document(), io.BytesIO()
    document.add_heading(heading)
    document.add_paragraph(paragraph)
    document.add_table(1, 1).cell(0, 0).text = cell
    document.save(output)
    return output.getvalue()


def paper(title, pages, **options):
    """Each page is a list of columns, each a list of paragraphs. None is a scanned page."""
    output = io.BytesIO()
    canvas = Canvas(output, pagesize=(600, 800), **options)
    for number, columns in enumerate(pages, 1):
        if columns is None:
            canvas.drawImage(ImageReader(Image.new("L", (20, 20))), 0, 0, 600, 800)
            canvas.showPage()
            continue
        canvas.setFont("Helvetica", 10)
        canvas.drawString(50, 770, f"Journal of Examples 12, page {number}")
        canvas.drawCentredString(300, 30, str(number))
        if number == 1:
            canvas.drawCentredString(300, 700, title)
        # The right column is drawn first, so that the file's own order is no help.
        for place, paragraphs in reversed(list(enumerate(columns))):
            text = canvas.beginText(50 + 520 // len(columns) * place, 650)
            for paragraph in paragraphs:
                text.textLines([*textwrap.wrap(paragraph, 90 // len(columns)), "", ""])
            canvas.drawText(text)
        canvas.rotate(90)
        canvas.drawString(300, -20, "Preprint stamp")
        canvas.showPage()
    canvas.save()
    return output.getvalue()
