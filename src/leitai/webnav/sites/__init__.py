"""Twenty simulated Chinese search sites, each described by a data file."""

from leitai.webnav.sites.catalogue import find_site, load_sites
from leitai.webnav.sites.model import Site
from leitai.webnav.sites.query import Query

__all__ = ["Query", "Site", "find_site", "load_sites"]
