"""Users' files into typed values, and back. Internal: each ruleset offers its own readers."""

from tabletop_aids.files.card_lists.loading import (
    card_list_as_csv as card_list_as_csv,
    load_card_list as load_card_list,
    loads_card_list as loads_card_list,
)
from tabletop_aids.files.csv.headers import Column as Column, is_table as is_table
from tabletop_aids.files.csv.text import write_table as write_table
from tabletop_aids.files.kinds import FileKind as FileKind, recognise as recognise
from tabletop_aids.files.loading import loaders as loaders
from tabletop_aids.files.nodes import (
    MappingNode as MappingNode,
    Node as Node,
    Scalar as Scalar,
    SequenceNode as SequenceNode,
)
from tabletop_aids.files.options import option_fields as option_fields, read_option as read_option
from tabletop_aids.files.plain_data import (
    from_data as from_data,
    parse_json as parse_json,
    to_data as to_data,
)
from tabletop_aids.files.shipped import shipped_names as shipped_names, shipped_text as shipped_text
from tabletop_aids.files.text import (
    MAX_BYTES as MAX_BYTES,
    StrPath as StrPath,
    clean_text as clean_text,
    read_text as read_text,
    refuse_workbook as refuse_workbook,
    resolve_path as resolve_path,
    warn as warn,
)
from tabletop_aids.files.typed.faults import InvalidAt as InvalidAt
from tabletop_aids.files.typed.reader import structure as structure
from tabletop_aids.files.typed.scalars import whole_number as whole_number
from tabletop_aids.files.workbooks.loading import read_document as read_document
from tabletop_aids.files.writing import (
    GuardedFile as GuardedFile,
    write_bytes as write_bytes,
    write_text as write_text,
)
from tabletop_aids.files.yaml.loading import loads as loads
from tabletop_aids.files.yaml.parser import parse_yaml as parse_yaml
from tabletop_aids.files.yaml.writer import dump_yaml as dump_yaml
