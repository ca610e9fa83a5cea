<?xml version="1.0"?>
<!-- BulletML: two top actions side by side, each cracking a whip whose tip is fastest. -->
<bulletml type="vertical">
  <action label="topLeft">
    <actionRef label="whips"><param>1</param></actionRef>
  </action>
  <action label="topRight">
    <wait>30</wait>
    <actionRef label="whips"><param>-1</param></actionRef>
  </action>

  <action label="whips">
    <repeat>
      <times>6</times>
      <action>
        <fire><direction>-70 * $1</direction><speed>1.1</speed><bulletRef label="knot"/></fire>
        <repeat>
          <times>20</times>
          <action>
            <fire>
              <direction type="sequence">7 * $1</direction>
              <speed type="sequence">0.06 + $rank * 0.05</speed>
              <bulletRef label="lash"><param>$1</param></bulletRef>
            </fire>
            <wait>1</wait>
          </action>
        </repeat>
        <wait>40</wait>
      </action>
    </repeat>
  </action>

  <bullet label="lash">
    <action>
      <changeDirection><direction type="relative">-35 * $1</direction><term>90</term></changeDirection>
    </action>
  </bullet>
  <bullet label="knot">
    <action>
      <wait>90</wait>
      <repeat><times>5</times><action><fire><speed>2</speed><bullet/></fire><wait>5</wait></action></repeat>
      <vanish/>
    </action>
  </bullet>
</bulletml>
