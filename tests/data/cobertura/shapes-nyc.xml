<?xml version="1.0" ?>
<!DOCTYPE coverage SYSTEM "http://cobertura.sourceforge.net/xml/coverage-04.dtd">
<coverage lines-valid="6" lines-covered="4" line-rate="0.6666" branches-valid="6" branches-covered="2" branch-rate="0.3333" timestamp="1798892640574" complexity="0" version="0.1">
  <sources>
    <source>/opt/demo/coverage</source>
  </sources>
  <packages>
    <package name="main" line-rate="0.6666" branch-rate="0.3333">
      <classes>
        <class name="shapes.js" filename="shapes.js" line-rate="0.6666" branch-rate="0.3333">
          <methods>
            <method name="(anonymous_0)" hits="0" signature="()V">
              <lines>
                <line number="5" hits="0"/>
              </lines>
            </method>
            <method name="(anonymous_1)" hits="1" signature="()V">
              <lines>
                <line number="12" hits="1"/>
              </lines>
            </method>
          </methods>
          <lines>
            <line number="6" hits="0" branch="true" condition-coverage="0% (0/2)"/>
            <line number="13" hits="1" branch="true" condition-coverage="50% (1/2)"/>
            <line number="14" hits="0" branch="false"/>
            <line number="16" hits="1" branch="false"/>
            <line number="20" hits="1" branch="true" condition-coverage="50% (1/2)"/>
            <line number="21" hits="1" branch="false"/>
          </lines>
        </class>
      </classes>
    </package>
  </packages>
</coverage>
