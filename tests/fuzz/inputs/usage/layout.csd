<G><!-- a.plist --><N ctype="ParticleObjectData"><FileData Type="Normal" Path="fx/hit.plist"/><BlendFunc Src="1"/></N></G>
