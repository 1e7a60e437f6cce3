"""Sign-in with Debian's Glewlwyd, with it and the dashboard behind nginx and HTTPS, all on loopback."""

import re
import shutil
import sqlite3
import ssl
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import pytest
from browsing import free_port, wait_for
from playwright.sync_api import expect

from geocordon.gis.registers import search_sites

pytestmark = pytest.mark.skipif(
    not (shutil.which("glewlwyd") and shutil.which("nginx")), reason="needs Debian's glewlwyd and nginx"
)

PASSWORD = "onlyForThisTest"
GLEWLWYD = """
port={port}
bind_address="127.0.0.1"
external_url="{url}"
login_url="login.html"
api_prefix="api"
log_mode="console"
log_level="WARNING"
admin_scope="g_admin"
profile_scope="g_profile"
user_module_path="/usr/lib/glewlwyd/user"
client_module_path="/usr/lib/glewlwyd/client"
user_auth_scheme_module_path="/usr/lib/glewlwyd/scheme"
plugin_module_path="/usr/lib/glewlwyd/plugin"
hash_algorithm="SHA512"
database={{ type="sqlite3"; path="{folder}/provider.db"; }};
"""
NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    include /etc/nginx/mime.types;
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp;
    fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    ssl_certificate {folder}/cert.pem;
    ssl_certificate_key {folder}/key.pem;
    server {{ listen 127.0.0.1:{dashboard} ssl; {as_documented} }}
    server {{
        listen 127.0.0.1:{provider} ssl;
        root /usr/share/glewlwyd/webapp;
        location = /config.json {{ alias /usr/share/glewlwyd/templates/config.json; }}
        location ~ ^/(api/|config/?$) {{ proxy_pass http://127.0.0.1:{behind}; }}
    }}
}}
"""
SETTINGS = """
[sign_in]
url = "{url}"
provider = "{provider}/api/oidc/.well-known/openid-configuration"
{issuer}
client_id = "geocordon"
client_secret = "{secret}"
analysts = ["{entry}"]
names = {{"{entry}" = "The analyst"}}
"""


@contextmanager
def serving(port, *command):
    with subprocess.Popen(command) as process:
        try:
            wait_for(process, port)
            yield
        finally:
            process.kill()


@pytest.fixture
def servers(tmp_path, monkeypatch):
    """Yields the dashboard's own port, its public URL and the provider's, which is another site."""
    own, behind, dashboard, provider = (free_port() for _ in range(4))
    url, provider_url = f"https://localhost:{dashboard}", f"https://127.0.0.1:{provider}"
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost"
    names = "subjectAltName=DNS:localhost,IP:127.0.0.1"
    subprocess.run([*certify.split(), "-addext", names], cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    with closing(sqlite3.connect(tmp_path / "provider.db")) as store:
        store.executescript(Path("/usr/share/dbconfig-common/data/glewlwyd/install/sqlite3").read_text())
    manual = (Path(__file__).parents[2] / "docs/sign-in.md").read_text()
    location = re.search(r"^location / \{.*?^\}", manual, re.DOTALL | re.MULTILINE)[0]
    (tmp_path / "provider.conf").write_text(GLEWLWYD.format(port=behind, url=provider_url, folder=tmp_path))
    (tmp_path / "nginx.conf").write_text(
        NGINX.format(
            folder=tmp_path,
            dashboard=dashboard,
            provider=provider,
            behind=behind,
            as_documented=location.replace("8501", str(own)),
        )
    )
    with (
        serving(behind, "glewlwyd", f"--config-file={tmp_path}/provider.conf"),
        serving(provider, "nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"),
    ):
        register_with(provider_url, f"{url}/oauth2callback", tmp_path)
        yield own, url, provider_url


def register_with(provider, callback, folder):
    plugin = {
        "iss": provider,  # which is not where its discovery document is
        "jwt-type": "rsa",
        "jwt-key-size": "256",
        "key": (folder / "key.pem").read_text(),
        "cert": subprocess.check_output(["openssl", "pkey", "-pubout", "-in", folder / "key.pem"], text=True),
        "jwks-show": True,
        "auth-type-code-enabled": True,
        "auth-type-refresh-enabled": True,
        "pkce-allowed": True,
        "pkce-required": True,
        "email-claim": "mandatory",
        "allowed-scope": ["openid"],
        "session-management-allowed": True,
        "session-cookie-name": "provider-session",
        "session-cookie-expiration": 3600,
    }
    client = {
        "client_id": "geocordon",
        "name": "geocordon",
        "confidential": True,
        "password": PASSWORD,
        "redirect_uri": [callback],
        "post_logout_redirect_uri": callback,
        "authorization_type": ["code"],
        "token_endpoint_auth_method": ["client_secret_basic"],
    }
    user = {"username": "analyst", "password": PASSWORD, "email": "analyst@example.org", "scope": ["openid"]}
    trust = ssl.create_default_context(cafile=folder / "cert.pem")
    with httpx.Client(base_url=f"{provider}/api", verify=trust, trust_env=False, timeout=60) as admin:
        for path, body in (
            ("/auth/", {"username": "admin", "password": "password"}),  # that of any new database
            (
                "/mod/plugin/",
                {"module": "oidc", "name": "oidc", "display_name": "OIDC", "parameters": plugin},
            ),
            ("/client/", client),
            ("/user/", user),
        ):
            answer = admin.post(path, json=body)
            assert answer.is_success, answer.text


def test_an_analyst_is_listed_by_sub_works_through_the_proxy_and_signs_out(
    database, servers, start_dashboard, visit, write_register, tmp_path
):
    port, url, provider = servers

    def dashboard_listing(entry, issuer=f'issuer = "{provider}"'):
        settings = tmp_path / "dashboard.toml"
        settings.write_text(
            SETTINGS.format(url=url, provider=provider, secret=PASSWORD, entry=entry, issuer=issuer)
        )
        return start_dashboard("--settings", settings, port=port)

    def go_to_the_provider():
        analyst.page.goto(f"{url}/register")
        analyst.page.locator(".gate a").click()

    def sign_in():
        analyst.context.clear_cookies()
        go_to_the_provider()
        analyst.page.locator("#username").fill("analyst")
        analyst.page.locator("#password").fill(PASSWORD)
        analyst.page.keyboard.press("Enter")
        analyst.press("Continue")

    analyst = visit(url, [provider], ignore_https_errors=True)
    gate = analyst.page.locator(".gate")
    with dashboard_listing("analyst@example.org", issuer=""):
        go_to_the_provider()
        expect(gate).to_contain_text(re.compile(f"Set issuer in .*{provider}"))

    with dashboard_listing("analyst@example.org"):
        sign_in()
        expect(gate).to_contain_text("does not say that this e-mail address is verified")
        entry = re.search(r"sub:\S+", gate.inner_text())[0]

    with dashboard_listing(entry):
        sign_in()
        expect(analyst.page.locator(".who")).to_have_text("The analyst analyst")
        analyst.upload(write_register())
        analyst.press("Import 12 rows")
        analyst.sees("Imported 12 rows")
        assert search_sites(database, "Nowhere")
        [cookie] = [each for each in analyst.context.cookies(url) if each["name"] == f"geocordon-{port}"]
        assert (cookie["secure"], cookie["httpOnly"]) == (True, True)

        second = analyst.new_tab().open("verify")
        analyst.press("Sign out")
        expect(analyst.page).to_have_url(re.compile(f"^{provider}"))
        expect(second.page.locator(".gate")).to_contain_text("Sign in to geocordon")
