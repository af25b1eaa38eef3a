from writsim.publish.headlines.sections import print_votes as print_votes
from writsim.publish.records import records as records
