<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="es">
  <siteinfo>
    <sitename>Ejemplo</sitename>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Discusión</namespace>
      <namespace key="6" case="first-letter">Archivo</namespace>
      <namespace key="14" case="first-letter">Categoría</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Aquisgrán</title><ns>0</ns><id>1</id>
    <revision><text>{{Ficha de ciudad|nombre=Aquisgrán}}
'''Aquisgrán''' es una [[ciudad]] de [[Alemania]].&lt;ref&gt;Una nota.&lt;/ref&gt; La ciudad tiene una catedral del {{siglo|VIII}}.
[[Archivo:Catedral.jpg|miniatura|200px|La [[catedral]]]]
== Historia ==
Los romanos construyeron baños en la ciudad, junto a las fuentes de agua caliente.
[[Categoría:Ciudades]]
[[en:Aachen]]</text></revision>
  </page>
  <page>
    <title>Río</title><ns>0</ns><id>2</id>
    <revision><text>Un '''río''' es una corriente de [[agua]]. Los ríos nacen en las montañas y llevan el agua al [[mar]]. Muchas ciudades están junto a un río.
{| class="wikitable"
| Ebro || 930
|}
[[en:River]]</text></revision>
  </page>
  <page>
    <title>Puente</title><ns>0</ns><id>3</id>
    <revision><text>Un '''puente''' cruza un río o un valle. Los romanos construyeron puentes de piedra, y el agua del río pasa bajo los arcos del puente.
[[en:Bridge]]</text></revision>
  </page>
  <page>
    <title>Montaña</title><ns>0</ns><id>4</id>
    <revision><text>Una '''montaña''' es una gran elevación del terreno. La nieve de las montañas se convierte en agua en primavera. El Teide mide {{formatnum:3715}} metros.
[[en:Mountain]]</text></revision>
  </page>
  <page>
    <title>Aquisgrana</title><ns>0</ns><id>5</id><redirect title="Aquisgrán" />
    <revision><text>#REDIRECCIÓN [[Aquisgrán]]</text></revision>
  </page>
  <page>
    <title>Discusión:Río</title><ns>1</ns><id>6</id>
    <revision><text>Falta un mapa.</text></revision>
  </page>
</mediawiki>
