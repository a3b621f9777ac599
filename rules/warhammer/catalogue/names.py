from rules.warhammer.catalogue.catalogue import Catalogue

counts_as = Catalogue.counts_as
