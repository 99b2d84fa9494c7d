#include "project/built_in_assets.h"

#include <array>
#include <string>

#include "project/asset_index.h"

namespace fx::project {
namespace {

/// Words of the form ID=NAME. An ID is a uuid's first 48 bits, which no project's asset will share by chance.
struct BuiltInAssets {
  BuiltInAsset::Kind kind;
  std::string_view words;
};

constexpr auto kBuiltInAssets = std::to_array<BuiltInAssets>({
    // Creator 3.0 to 3.8, from the .meta files in the engine's editor/assets.
    {BuiltInAsset::Kind::Image, R"(
b5b27ab1-e740=Default-Particle 35ac62e8-0b7a=OpenSans-BoldItalic_0 c903a495-69a9=OpenSans-Bold_0
1a8fc1a3-80e2=OpenSans-Italic_0 744d520a-8483=OpenSans-Regular_0 24c419ea-63a8=atom 03721795-84b1=back
e049bea9-db6b=bottom bd373594-df84=camera 52ef29ed-bd92=default-layer-texture
951249e0-9f16=default_btn_disabled 20835ba4-6145=default_btn_normal 544e49d6-3f05=default_btn_pressed
bd1bcaba-bd7d=default_editbox_bg b730527c-3233=default_panel 24a704da-2867=default_progressbar
9fd900dd-221b=default_progressbar_bg f12a23c4-b924=default_radio_button_off
45828f25-b50d=default_radio_button_on 0da256a2-21f6=default_scrollbar 28765e2f-040a=default_scrollbar_bg
afc47931-f066=default_scrollbar_vertical ffb88a8f-af62=default_scrollbar_vertical_bg
6f01cf7f-81bf=default_skybox 57520716-48c8=default_sprite 7d8f9b89-4fd1=default_sprite_splash
158e7e52-3220=default_toggle_checkmark ca7e121b-293c=default_toggle_disabled
11bdc4b0-64a8=default_toggle_normal a04e994f-ee49=default_toggle_pressed 9cb543ba-d152=directional-light
86eb75aa-3b2f=front 61ac0181-00bd=left 9e0cc8d3-a76b=light-probe 10b516ad-ae94=original-color-grading
55052bc6-9909=particle-system b078dcad-656d=preintegrated-skin dee6f7cc-ba21=reflection-probe
80aabd92-9942=right c78f78a5-3553=sphere-light 191b676f-175b=spot-light 6c895e98-967e=top
b9f47df4-b2f0=webview ac74fa2b-1f5b=x 7b5313d0-f1aa=y 389d5fee-e29c=z
)"},
    {BuiltInAsset::Kind::Particles, R"(
86f25d5c-9de5=atom e17b4526-57a2=atom_new
)"},
    {BuiltInAsset::Kind::Material, R"(
ffb54b0a-924d=builtin-bloom 0609709f-6fe6=builtin-color-grading 8af64728-cb91=builtin-depth-of-field
42ee9684-6100=builtin-fsr 025b97cc-7a78=builtin-fxaa 732e6703-6e2d=builtin-tone-mapping 8f8bba83-df9c=default
78e0584a-4343=default-billboard-material 8bbdbcdd-5cd4=default-clear-stencil d3c7820c-2a98=default-material
c31a901b-671b=default-material-transparent 14da1725-c4c2=default-particle-gpu-material
c0143906-9aed=default-particle-material b5d6115f-0370=default-spine-material
ade8a15a-dcca=default-sprite-renderer-material 081cab31-dccd=default-trail-material
016951c5-5a09=deferred-lighting bcd64cc6-2dd9=missing-effect-material d930590d-bb92=missing-material
ea7478b0-408d=particle-add 85c4d630-c264=post-process 6d3bfb1f-604a=scene-gizmo
620b6bf3-0369=standard-material 9d9704d8-08b4=tonemap 50f4348b-c883=ui-alpha-test-material
e9aa9a3e-5b2b=ui-base-material f0416e68-0200=ui-graphics-material f92806d7-1768=ui-sprite-alpha-sep-material
dd3a144d-ab7f=ui-sprite-gray-alpha-sep-material efe8e2a3-eace=ui-sprite-gray-material
fda095cb-831d=ui-sprite-material
)"},
    {BuiltInAsset::Kind::Effect, R"(
f1556893-88b6=batched-unlit 15049ccd-4dd7=blit-screen 28d6d6b8-3f66=bloom 10f0d9bc-5c9e=bloom1
084eba38-5336=box-height-light 711ebe11-f673=builtin-billboard bf4078d6-d2d7=builtin-camera-texture
810e96e4-e456=builtin-clear-stencil ff9be190-20a4=builtin-debug-renderer
4bb480dd-8384=builtin-geometry-renderer 1c02ae6f-4492=builtin-graphics d9937e59-61fe=builtin-occlusion-query
d1346436-ac96=builtin-particle 971bdb23-3ff6=builtin-particle-gpu 17debcc3-0a6b=builtin-particle-trail
e38f81af-70ec=builtin-particle-xr-trail 99498f84-efe6=builtin-reflection-deferred
fe0128c2-5496=builtin-reflection-probe-preview 7383da24-dfde=builtin-spine c27215d8-6835=builtin-spine
60f7195c-ec2a=builtin-sprite ecf28c14-a31d=builtin-sprite-gpu 6ef1defe-7997=builtin-sprite-renderer
c8f66d17-351a=builtin-standard a0fd9f76-74fe=builtin-terrain 9b20a514-6cc3=builtin-toon
a3cd009f-0ab0=builtin-unlit 81127eb0-7556=builtin-wireframe 304a12db-3955=car-paint
45e7c0c8-2699=cluster-build 84ac6f69-3086=cluster-culling cafd95c9-c558=color-grading
9d1cff46-e352=color-grading1 5c601d96-e4c7=copy-pass b546c596-5f73=default 5d45aa00-e064=deferred-lighting
bf0a6d94-58f0=dof d0efaeb0-746c=dof1 6c68ba5e-4590=effect-surface f0475923-826e=eye b25c7601-1d07=fabric
8f6ac413-2f1e=float-output-process 4361db28-3f24=fsr 32990113-cbb8=fsr1 2df0a40b-26c2=fxaa-hq
58c5b54c-b5df=fxaa-hq1 9d6c6bde-2fe2=gizmo f288f946-150b=glass ba35f02e-a81c=grid cb2c332a-fa5e=grid-2d
4736e978-c8fa=grid-stroke fc0ce5f8-063d=hair dace6a58-1705=hbao fbc18e4a-ab74=houdini-fluid-v3-liquid
08c6d756-c02f=houdini-rigidbody-v2 c3e70c74-2523=houdini-softbody-v3 2ec11458-f855=imported-metallic-roughness
f648964e-8d32=imported-specular-glossiness e396231e-43c6=leaf e4e4cb19-8dd2=light
5967a800-25ad=light-probe-visualization 9361fd90-ba52=planar-shadow 521c5f6e-1a26=post-final
ec8106fe-05bf=post-process 871c3b6c-7379=profiler 27cc5a0b-ec0b=sequence-anim 472c676f-9f77=simple-skin
4a31bd46-8da1=skin 6308c013-7d49=sky 511d2633-09a7=skybox 6624c63c-0e3d=smaa 970b0598-bcb0=splash-screen
39f74202-ead5=ssss-blur 1baf0fc9-befa=standard 994bae8e-8bfc=surfaces-imported-metallic-roughness
5b7d6814-90a6=surfaces-imported-specular-glossiness 4c3ce6de-e6d1=taa 1d08ef62-a503=terrain
a3e72674-c38f=terrain-circle-brush 7a115de7-2d94=terrain-image-brush 9b4d3fa5-89bf=terrain-select-brush
6a2d0734-bd9e=tone-mapping 31b152ff-f689=tonemap a7612b54-35e3=toon 113a72d8-20cd=water
6ce2c98a-5c87=zeno-fluid-liquid
)"},
    {BuiltInAsset::Kind::Prefab, R"(
90bdd2a9-2838=Button 3487d118-0158=Camera bb0a6472-cd67=Camera 4c33600e-9ca9=Canvas f773db21-62b8=Canvas
73ce1f7f-d1f4=Capsule 6350d660-e888=Cone 30da77a1-f02d=Cube ab3e16f9-671e=Cylinder
a0e9756d-9128=DirectionalLight 05e79121-8675=EditBox c96e159e-43ea=Graphics 36008810-7ad3=Label
a9ef7dfc-ea8b=Layout 50dfda40-7c45=LightProbeGroup 7fa63aed-f3e2=Mask f09a0597-10e6=ParticleSystem
f396261e-3e06=ParticleSystem2D 40563723-f8fc=Plane 03029371-ee64=PointLight 0d9353c4-6fb9=ProgressBar
34a07346-9f62=Quad df72d0f6-49d3=RangedDirectionalLight d8b49b64-cfba=ReflectionProbe fc6bfcfa-8086=RichText
c1baa707-78d6=ScrollView 2bd7e5b6-cd8c=Slider 655c9519-1a37=Sphere 4182ee46-ffa0=SphereLight
7a49aa24-bd7a=SpotLight 9db8cd0b-cbe4=Sprite 279ed042-5a65=SpriteRenderer e5f21aad-3a69=SpriteSplash
90e8b0d4-12dc=Terrain 3139fa4f-8c42=TiledMap 0e89afe7-56de=Toggle 2af73429-41d1=ToggleContainer
d47f5d5e-c931=Torus 7e089eaf-fa97=VideoPlayer 9c541fa2-1dc8=WebView 36ed4422-3542=Widget
7f4ddeab-efa9=debug-view-runtime-control 97b0783e-89f6=default 20a5d8cb-ccad=pageView 1263d74c-8167=primitives
)"},
    // Creator 2, whose editor is not public: from games that use them, and from tools that convert projects.
    {BuiltInAsset::Kind::Image, R"(
472df5d3-35e7=atom 8a96b965-2dc0=atom bb42ed8e-0867=atom d0a82d39-bede=atom 4300f941-ba03=default-particle
600301aa-3357=default-particle 29158224-f8dd=default_btn_disabled 71561142-4c83=default_btn_disabled
e851e89b-faa2=default_btn_normal f0048c10-f03e=default_btn_normal b43ff3c2-02bb=default_btn_pressed
e9ec654c-97a2=default_btn_pressed edd215b9-2796=default_editbox_bg ff0e91c7-55c6=default_editbox_bg
9bbda31e-ad49=default_panel d81ec8ad-247c=default_panel 67e68bc9-dad5=default_progressbar
cfef78f1-c8df=default_progressbar 88e79fd5-96b4=default_progressbar_bg 99170b0b-d210=default_progressbar_bg
567dcd80-8bf4=default_radio_button_off e7aba14b-f956=default_radio_button_off
1a32fc76-f0bd=default_radio_button_on 9d60001f-b5f4=default_radio_button_on 0291c134-b3da=default_scrollbar
31d8962d-babb=default_scrollbar 4bab67cb-18e6=default_scrollbar_bg c9fa51ff-3f01=default_scrollbar_bg
5c3bb932-6c3c=default_scrollbar_vertical d6d3ca85-4681=default_scrollbar_vertical
5fe5dcaa-b513=default_scrollbar_vertical_bg 617323dd-11f4=default_scrollbar_vertical_bg
6e056173-d285=default_sprite 8cdb44ac-a3f6=default_sprite 0275e94c-56a7=default_sprite_splash
a23235d1-15db=default_sprite_splash 73a0903d-d80e=default_toggle_checkmark
90004ad6-2f6d=default_toggle_checkmark 7168db62-0edc=default_toggle_disabled
c25b9d50-c8fc=default_toggle_disabled 6827ca32-0107=default_toggle_normal d29077ba-1627=default_toggle_normal
7d4ffd94-42d6=default_toggle_pressed b181c1e4-0a72=default_toggle_pressed
)"},
    {BuiltInAsset::Kind::Particles, R"(
b2687ac4-099e=atom b8223619-7e38=atom
)"},
    {BuiltInAsset::Kind::Material, R"(
a5849239-3ad3=DefaultMaterial 6f801092-0c37=builtin-2d-base a153945d-2511=builtin-2d-graphics
3a7bb79f-32fd=builtin-2d-gray-sprite e02d87d4-e599=builtin-2d-label 7afd064b-113f=builtin-2d-spine
eca5d2f2-8ef6=builtin-2d-sprite 432fa09c-cf03=builtin-3d-particle 466d4f9b-e5f4=builtin-3d-trail
cf7e0bb8-a81c=builtin-clear-stencil c4480a0a-6ac5=builtin-phong 2a296057-247c=builtin-unlit
)"},
    {BuiltInAsset::Kind::Effect, R"(
30682f87-9f0d=builtin-2d-graphics 144c3297-af63=builtin-2d-gray-sprite f18742d7-56d2=builtin-2d-label
0e93aeaa-0b53=builtin-2d-spine 2874f8dd-416c=builtin-2d-sprite 829a282c-b049=builtin-3d-particle
2a7c0036-e0b3=builtin-3d-trail c0040c95-c57f=builtin-clear-stencil abc2cb62-7852=builtin-phong
e2f00085-c597=builtin-toon 6d91e591-4ce0=builtin-unlit 79eafaef-b7ef=builtin-unlit-transparent
)"},
    {BuiltInAsset::Kind::Prefab, R"(
a87cc147-01b2=box fe1417b6-fe6b=capsule b5fc2cf2-7942=cone 1c5e4038-953a=cylinder 3f376125-a699=plane
ab2fdde9-10c2=primitives 6c9ef10d-b479=quad 2d9a4b85-b0ab=sphere de510076-056b=torus
)"},
});

}  // namespace

std::optional<BuiltInAsset> builtInAsset(std::string_view id) {
  constexpr std::size_t kUuidLength = 36;
  constexpr std::size_t kKeptLength = 13;
  const std::string uuid = unpackedUuid(id.substr(0, id.find('@')));
  if (uuid.size() != kUuidLength) return std::nullopt;
  const std::string key = uuid.substr(0, kKeptLength) + '=';
  for (const auto& [kind, words] : kBuiltInAssets) {
    const std::size_t at = words.find(key);
    if (at == std::string_view::npos) continue;
    const std::string_view rest = words.substr(at + key.size());
    return BuiltInAsset{kind, rest.substr(0, rest.find_first_of(" \n"))};
  }
  return std::nullopt;
}

}  // namespace fx::project
