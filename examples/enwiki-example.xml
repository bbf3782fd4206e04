<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="en">
  <page>
    <title>River</title><ns>0</ns><id>1</id>
    <revision><text>A '''river''' is a stream of [[water]]. Rivers rise in the mountains and carry water to the [[sea]]. Salmon swim upstream to lay their eggs.</text></revision>
  </page>
  <page>
    <title>Mountain</title><ns>0</ns><id>2</id>
    <revision><text>A '''mountain''' is a large elevation of the land. Teide is {{formatnum:3175}} metres high.</text></revision>
  </page>
  <page>
    <title>Aachen</title><ns>0</ns><id>3</id>
    <revision><text>'''Aachen''' is a [[city]] in [[Germany]]. The Romans built baths in the city, beside the springs of hot water. The city has a cathedral.</text></revision>
  </page>
  <page>
    <title>Rivers</title><ns>0</ns><id>4</id><redirect title="River" />
    <revision><text>#REDIRECT [[River]]</text></revision>
  </page>
</mediawiki>
